// LSP 3.17 allows most messages only between `initialize` and `shutdown`, but vscode-languageserver does not enforce
// that.
import {
  type Connection,
  type ConnectionOptions,
  ErrorCodes,
  ExitNotification,
  InitializeRequest,
  Message,
  ResponseError,
  ShutdownRequest,
} from 'vscode-languageserver';

export type Connect = (options: ConnectionOptions) => Connection;

/**
 * A message strategy can't send a response, so it redirects an out-of-order request to this method, whose handler does.
 */
const REFUSED = 'optable/refused';

/** A connection that refuses the requests, and drops the notifications, that come out of order. */
export function connectInOrder(connect: Connect): Connection {
  let state: 'new' | 'running' | 'shut down' = 'new';
  const connection = connect({
    messageStrategy: {
      handleMessage(message, next) {
        if (Message.isNotification(message) && state !== 'running' && message.method !== ExitNotification.method)
          return;
        if (!Message.isRequest(message)) return next(message);
        const starts = message.method === InitializeRequest.method;
        const refused = { ...message, method: REFUSED };
        if (state !== (starts ? 'new' : 'running')) return next(refused);
        state = message.method === ShutdownRequest.method ? 'shut down' : 'running';
        return next(message);
      },
    },
  });
  connection.onRequest(REFUSED, () =>
    state === 'new'
      ? new ResponseError(ErrorCodes.ServerNotInitialized, 'Send `initialize` first.')
      : new ResponseError(ErrorCodes.InvalidRequest, `The server is already ${state}.`),
  );
  return connection;
}

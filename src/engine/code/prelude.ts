/**
 * The script that runs in the sandbox before a document's code. It makes the builder, whose methods ask the host, and
 * the stand-ins for a browser. It is a function of the document's bindings. `Data` in convert.ts describes what it
 * sends for a value.
 */
export const PRELUDE = `((name, accessors, interfaces) => {
  const { host, JSON: { parse, stringify } } = globalThis;
  delete globalThis.host;
  const ask = (kind, name, json = 'null') => parse(host('["' + kind + '",' + stringify(name) + ',' + json + ']'));
  const define = (name, get) => Object.defineProperty(globalThis, name, {
    get,
    set: (value) => define(name, () => value),
    configurable: true,
  });
  const isOrdinary = (key) => typeof key === 'string' && !(key in {}) && key !== 'then' && key !== 'toJSON';

  // Code that computes with a stand-in, or looks into the result of a failed call, no longer does what it would do.
  const lost = (key) => {
    ask('lost', '');
    if (key === Symbol.iterator) return function* () {};
    return key === Symbol.toPrimitive ? () => 0 : standIn;
  };
  const unknown = new Proxy({}, { get: (_, key) => (key === 'then' ? undefined : lost(key)) });
  const newStandIn = (then) => new Proxy(function () {}, {
    get: (_, key) => (key === 'then' ? then : typeof key === 'symbol' ? lost(key) : standIn),
    set: () => true,
    apply: () => promised,
    construct: () => standIn,
  });
  const standIn = newStandIn();
  const promised = newStandIn((...handlers) => Promise.resolve(standIn).then(...handlers).catch(report));

  const UNKNOWN = '{"is":"unknown"}';
  const sent = new Map([[unknown, UNKNOWN], [standIn, UNKNOWN], [promised, UNKNOWN]]);
  const tensors = [];
  const tensor = (descriptor) => {
    if (tensors[descriptor.id]) return tensors[descriptor.id];
    Object.freeze(descriptor.shape);
    const made = {};
    for (const { name, gives, isMethod } of accessors) {
      const value = descriptor[gives] ?? unknown;
      made[name] = isMethod ? () => (gives === 'shape' ? [...value] : value) : value;
    }
    sent.set(made, '{"is":"tensor","id":' + descriptor.id + '}');
    return (tensors[descriptor.id] = Object.freeze(made));
  };
  // A spread copies this mark, which shows that an object has its members from the caller.
  const forwarded = Symbol();
  const options = (members, declared) => new Proxy({ ...members, [forwarded]: true }, {
    get(target, key) {
      if (isOrdinary(key) && !(key in target) && !declared.includes(key)) ask('option', key);
      return target[key];
    },
  });
  const encodeAll = (items, depth) => {
    let json = '';
    for (const item of items) json += (json && ',') + (sent.get(item) ?? encode(item, depth));
    return '[' + json + ']';
  };
  const encode = (value, depth) => {
    const is = typeof value;
    if (value === null || is === 'boolean' || Number.isFinite(value)) return '' + value;
    if (is === 'string') return stringify(value);
    if (is !== 'object') return stringify({ is, text: is === 'function' ? '' : String(value) });
    const isSmall = depth < 4 && !(value[Symbol.iterator] && value.length > 1000);
    const items = isSmall && value[Symbol.iterator] ? ',"items":' + encodeAll(value, depth + 1) : '';
    if (ArrayBuffer.isView(value))
      return stringify({ is, array: value.constructor.name, length: value.length }).slice(0, -1) + items + '}';
    if (!isSmall) return UNKNOWN;
    const members = items || ',"keys":' + stringify(Object.keys(value)) + ',"values":' + encodeAll(Object.values(value), depth + 1);
    return '{"is":"object","forwarded":' + (forwarded in value) + members + '}';
  };
  // Asking the host is slow, so an answer is kept if the host says that it may be.
  let answers = new Map();
  const method = (name) => (...args) => {
    const json = encodeAll(args, 0);
    let result = answers.get(name + json);
    if (!result) {
      const { outputs, returns, isFinal } = ask('call', name, json);
      result = returns === 'other' ? promised : !outputs ? unknown : returns === 'tensor' ? tensor(outputs[0]) : outputs.map(tensor);
      if (isFinal && returns !== 'tensors') answers.set(name + json, result);
    }
    return result;
  };
  const builder = Object.create(new Proxy({}, {
    get: (target, key) => (isOrdinary(key) ? Object.defineProperty(builder, key, { value: method(key) })[key] : target[key]),
  }));
  const report = (error) => ask('error', String(error), stringify(String(error?.stack)));

  for (const each of [...interfaces, 'navigator', 'console', 'document', 'window', 'self', 'performance', 'Date'])
    define(each, () => standIn);
  define(name, () => function () { return builder; });
  for (const each of ['process', 'require', 'fetch', 'XMLHttpRequest', 'WebSocket', 'EventSource', 'importScripts'])
    define(each, () => (ask('escape', each), lost()));
  const clone = (value) => Array.isArray(value) ? value.map(clone) : value && typeof value === 'object' ? { ...value } : value;
  define('structuredClone', () => clone);
  let seed = 1;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

  const functions = new Map();
  Object.defineProperty(globalThis, '$optable', { value: Object.freeze({
    tensor,
    options,
    builders: (names) => names.filter((each) => !(each in globalThis)).forEach((each) => define(each, () => builder)),
    declare: (name, get) => { functions.set(name, get); define(name, get); },
    load: (block) => void block().catch(report),
    test(name, args, isTraced) {
      const kept = answers;
      if (isTraced) answers = new Map();
      const run = async () => ask('return', name, encodeAll([await functions.get(name)()(builder, ...args)], 0));
      run().catch(report);
      answers = kept;
    },
  }) });
})`;

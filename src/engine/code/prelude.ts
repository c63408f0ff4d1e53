/**
 * The script that runs in the sandbox before a document's code. It makes the builder, whose methods ask the host, and
 * the stand-ins for a browser. It is a function of the document's bindings. `Data` in convert.ts describes what it
 * sends for a value.
 */
export const PRELUDE = `((name, accessors, interfaces) => {
  const { host, Error, JSON: { parse, stringify } } = globalThis;
  delete globalThis.host;
  const ask = (kind, name, data, stack = new Error().stack) => parse(host(stringify([kind, name, stack, data])));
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

  const UNKNOWN = { is: 'unknown' };
  const sent = new WeakMap([[unknown, UNKNOWN], [standIn, UNKNOWN], [promised, UNKNOWN]]);
  const tensor = (descriptor) => {
    Object.freeze(descriptor.shape);
    const made = {};
    for (const { name, gives, isMethod } of accessors) {
      const value = descriptor[gives] ?? unknown;
      made[name] = isMethod ? () => (gives === 'shape' ? [...value] : value) : value;
    }
    sent.set(made, { is: 'tensor', id: descriptor.id });
    return Object.freeze(made);
  };
  // A spread copies this mark, which shows that an object has its members from the caller.
  const forwarded = Symbol();
  const options = (members, declared) => new Proxy({ ...members, [forwarded]: true }, {
    get(target, key) {
      if (isOrdinary(key) && !(key in target) && !declared.includes(key)) ask('option', key);
      return target[key];
    },
  });
  const encodeAll = (items, depth = 0) => Array.from(items, (item) => sent.get(item) ?? encode(item, depth));
  const encode = (value, depth) => {
    const is = typeof value;
    if (value === null || is === 'boolean' || is === 'string' || Number.isFinite(value)) return value;
    if (is !== 'object') return { is, text: is === 'function' ? '' : String(value) };
    const isSmall = depth < 4 && !(value[Symbol.iterator] && value.length > 1000);
    const items = isSmall && value[Symbol.iterator] ? encodeAll(value, depth + 1) : undefined;
    if (ArrayBuffer.isView(value)) return { is, array: value.constructor.name, length: value.length, items };
    if (!isSmall) return UNKNOWN;
    const members = items ? { items } : { keys: Object.keys(value), values: encodeAll(Object.values(value), depth + 1) };
    return { is, forwarded: forwarded in value, ...members };
  };
  const method = (name) => (...args) => {
    const { outputs, returns } = ask('call', name, encodeAll(args));
    if (!outputs) return returns === 'other' ? promised : unknown;
    return returns === 'tensor' ? tensor(outputs[0]) : outputs.map(tensor);
  };
  const builder = Object.create(new Proxy({}, {
    get: (target, key) => (isOrdinary(key) ? Object.defineProperty(builder, key, { value: method(key) })[key] : target[key]),
  }));
  const report = (error) => ask('error', String(error), [], String(error?.stack));

  // Stand-ins are truthy, and no proxy can see a test of that. So an emulation that reads one has an unknown result.
  let reach = () => standIn;
  for (const each of [...interfaces, 'navigator', 'document', 'window', 'self']) define(each, () => reach());
  for (const each of ['console', 'performance', 'Date']) define(each, () => standIn);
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
    test(name, args) {
      reach = lost;
      const run = async () => ask('return', name, encodeAll([await functions.get(name)()(builder, ...args)]));
      run().catch(report);
    },
  }) });
})`;

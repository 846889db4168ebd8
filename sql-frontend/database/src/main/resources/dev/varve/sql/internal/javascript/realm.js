// Prepares a realm: takes away what Snowflake's engine lacks, gives it the database's clock and
// random numbers, and returns the helpers by which Java converts values.
(function (host) {
  'use strict';

  delete globalThis.eval;

  const SystemDate = Date;
  globalThis.Date = SystemDate.prototype.constructor = new Proxy(SystemDate, {
    apply: () => new SystemDate(host.now()).toString(),
    construct: (target, parts, type) =>
      Reflect.construct(target, parts.length === 0 ? [host.now()] : parts, type),
  });
  SystemDate.now = () => host.now();
  Math.random = () => host.random();

  /** A timestamp from a result set, with the digits and the offset that a Date cannot hold. */
  class SfDate extends SystemDate {
    #nanos;
    #scale;
    #offset;
    #zoned;

    constructor(millis, nanos, scale, offset, zoned) {
      super(millis);
      this.#nanos = nanos;
      this.#scale = scale;
      this.#offset = offset;
      this.#zoned = zoned;
    }

    getEpochSeconds() { return Math.floor(this.getTime() / 1000); }
    getNanoSeconds() { return this.getUTCMilliseconds() * 1e6 + this.#nanos; }
    getScale() { return this.#scale; }
    getTimezone() { return this.#offset; }

    static parts(date) {
      return #nanos in date
        ? [date.getTime(), date.#nanos, date.#zoned ? date.#offset : null]
        : [date.getTime(), 0, null];
    }
  }

  return {
    nothing: undefined,
    date: millis => new SystemDate(millis),
    sfDate: (...parts) => new SfDate(...parts),
    bytes: latin1 => Uint8Array.from(latin1, character => character.charCodeAt(0)),
    array: items => Array.from(items),
    object(keysAndValues) {
      const entries = [];
      for (let i = 0; i < keysAndValues.length; i += 2) {
        entries.push([keysAndValues[i], keysAndValues[i + 1]]);
      }
      return Object.fromEntries(entries);
    },
    error(message, code, state) {
      const error = new Error();
      const stackTraceTxt = error.stack.split('\n').filter(line => line.includes('body:')).join('\n');
      return Object.defineProperty(
        Object.assign(error, {code, state, stackTraceTxt}),
        'message', {value: message, enumerable: true, writable: true});
    },

    kind(value) {
      if (value === null) return 'null';
      if (Array.isArray(value)) return 'array';
      if (value instanceof SystemDate) return 'date';
      if (value instanceof Uint8Array) return 'bytes';
      return typeof value;
    },
    text: String,
    number: Number,
    truth: Boolean,
    keys: Object.keys,
    timeParts: SfDate.parts,
    latin1: bytes => Array.from(bytes, byte => String.fromCharCode(byte)).join(''),
  };
})

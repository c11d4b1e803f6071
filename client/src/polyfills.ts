/**
 * This file holds the built-ins that the client uses and Chromium 85 lacks. The type checker allows no later
 * one but these.
 */

declare global {
  interface ReadonlyArray<T> {
    at(index: number): T | undefined;
    findLast(test: (item: T) => unknown): T | undefined;
    findLastIndex(test: (item: T) => unknown): number;
  }
  interface Array<T> extends Pick<ReadonlyArray<T>, "at" | "findLast" | "findLastIndex"> {}
  interface ObjectConstructor {
    hasOwn(object: object, key: PropertyKey): boolean;
  }
}

function supply(owner: object, methods: object): void {
  for (const [name, value] of Object.entries(methods)) {
    if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
  }
}

supply(Array.prototype, {
  at(this: unknown[], index: number) {
    return this[index < 0 ? this.length + index : index];
  },
  findLast(this: unknown[], test: (item: unknown) => unknown) {
    return this[this.findLastIndex(test)];
  },
  findLastIndex(this: unknown[], test: (item: unknown) => unknown) {
    return this.map((item) => Boolean(test(item))).lastIndexOf(true);
  },
});
supply(Object, {
  hasOwn: (object: object, key: PropertyKey) => !!Object.getOwnPropertyDescriptor(object, key),
});

export {};

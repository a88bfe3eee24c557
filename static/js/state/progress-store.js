// A student's progress, kept in the browser: one entry for each lesson or exercise.
import { signal } from "@preact/signals";
import { readStored, writeStored } from "./storage.js";

const VERSION = 1;

/** The stored value is `{version, [field]: entries}`. @param {string} key @param {string} field */
export function progressStore(key, field) {
  const stored = () => /** @type {any} */ (readStored(key));
  const read = () => (stored()?.version === VERSION ? { ...stored()[field] } : {});
  const all = signal(/** @type {Record<string, any>} */ (read()));
  /** @param {Record<string, unknown>} entries */
  function keep(entries) {
    all.value = entries;
    // What a newer version wrote is not ours to replace.
    if (!(stored()?.version > VERSION)) writeStored(key, { version: VERSION, [field]: entries });
  }
  /** With what another tab may have stored meanwhile. */
  const newest = () => ({ ...all.peek(), ...read() });
  return { all, newest, keep };
}

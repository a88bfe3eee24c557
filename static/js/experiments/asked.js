// The request behind the experiment on screen, whole, as it is before batching.
import { signal } from "@preact/signals";

export const asked = signal(/** @type {{route: string, body: Record<string, any>} | null} */ (null));

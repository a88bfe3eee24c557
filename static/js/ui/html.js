import htm from "htm";
import { h } from "preact";

/** The page's template tag. Text that it is given stays text. */
export const html = htm.bind(h);

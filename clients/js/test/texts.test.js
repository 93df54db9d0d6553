// The page says everything in both languages.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cs } from "../../web/text/cs.js";
import { en } from "../../web/text/en.js";

/** @param {unknown} value @returns {unknown} */
const shape = (value) =>
  value instanceof Object && typeof value !== "function"
    ? Object.entries(value).map(([key, each]) => [key, shape(each)])
    : typeof value;

test("Czech has every text that English has", () => assert.deepEqual(shape(cs), shape(en)));

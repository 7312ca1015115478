import { byId } from "./dom";

/** The element that holds the picture. */
export const stage = byId("stage");

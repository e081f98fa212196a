import "./trusted-types.js";

export * from "../vendor/leaflet.js";

// The Content-Security-Policy makes the browser refuse every string that would be parsed as markup, unless this policy
// lets it through. Leaflet needs plain words for its scale, and two fixed probes when it loads.
const PROBES = ["<svg/>", '<v:shape adj="1"/>'];

window.trustedTypes?.createPolicy("default", {
  createHTML: (text) => (!text.includes("<") || PROBES.includes(text) ? text : null),
});

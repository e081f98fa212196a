/** Outlines on a grid of 20. */
const PATHS = {
  overview: "M2 11h3.5l2.5-7 4 12 2.5-5H18",
  orders: "M4.5 2.5h11v15l-2.75-1.5-2.75 1.5-2.75-1.5-2.75 1.5zM7.5 7h5M7.5 10.5h5",
  stock: "M10 2.5l7 3.5v8l-7 3.5-7-3.5V6zM3 6l7 3.5L17 6M10 9.5v8",
  sales: "M11 2L4 11.5h5L8.5 18 16 8.5h-5z",
  fleet:
    "M3.5 14H2V5h10v9H7.5M12 8h3.5l2.5 3v3h-1.5M5.5 12.5a2 2 0 100 4 2 2 0 000-4M14.5 12.5a2 2 0 100 4 2 2 0 000-4",
  traffic: "M3.5 15.5a8 8 0 1113 0M10 11.5L13.5 7",
  "dead-letters": "M2.5 4.5h15v11h-15zM2.5 5l7.5 6 7.5-6",
  webhooks: "M17.5 2.5l-15 6 6 3 3 6zM8.5 11.5l4-4",
  shop: "M4 6.5h12l1 11H3zM7 9V5.5a3 3 0 016 0V9",
  empty: "M2.5 11L5 4h10l2.5 7v5h-15zM2.5 11H7l1 2h4l1-2h4.5",
  warning: "M10 3l8 14H2zM10 8.5v3.5M10 14.5v.1",
  back: "M12 4.5L6.5 10l5.5 5.5",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  fit: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.classList.add("icon");
  svg.ariaHidden = "true";
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", PATHS[name]);
  return svg;
}

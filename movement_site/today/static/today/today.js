// A map's picture is sent once, with the scripts that work it. So when a group's map changes, the page loads again.

const mapShown = () => document.getElementById("workbench")?.dataset.map;
const mapLoaded = mapShown();

document.addEventListener("htmx:afterSettle", () => {
  if (mapShown() !== undefined && mapShown() !== mapLoaded) location.reload();
});

// An order at the foot of the page can change what comes next, which is at its head.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && ["enter", "meet"].includes(detail.requestConfig.elt.id)) {
    document.querySelector(".today .next")?.scrollIntoView({ block: "nearest" });
  }
});

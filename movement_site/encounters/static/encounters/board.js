// The grid has scripts and styles of its own, so the page is loaded again when the encounter changes boards.

const grid = document.getElementById("map");

document.addEventListener("htmx:afterSettle", () => {
  if (document.getElementById("tracker") && document.getElementById("map") !== grid) location.reload();
});

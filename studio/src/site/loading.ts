// Stands in the site's index.html, and says why the studio has not come. The studio removes its note.

const note = document.body.appendChild(
  Object.assign(document.createElement("p"), { id: "loading", role: "status" }),
);

if (location.protocol === "file:") {
  note.textContent =
    "A browser does not run Hogback from a file. Put this folder on any web server, or run `python3 -m http.server` in it.";
} else {
  note.textContent = "Loading Hogback…";
  const explain = ({ message = "one of its files did not arrive" }: ErrorEvent) => {
    note.textContent = `Hogback could not start: ${message}. Try again, in a browser of 2023 or later.`;
  };
  addEventListener("error", explain, { capture: true });
}

export {};

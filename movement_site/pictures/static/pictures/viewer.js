// The viewer of a map, a grid or a picture: panning, zooming, a cursor, full screen and the picture's tiles.
// A page gives it the markup that templates/pictures/viewer.html lists, adds its own tools, and calls `openView`.

import "./picture.js";
import "./pointer.js";
import "./keyboard.js";
import "./full_screen.js";

export { addTool } from "./tools.js";
export { openView } from "./view.js";

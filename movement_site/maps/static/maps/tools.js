// The tools that take the map's clicks, drags and keys. Each is given points, as [x, y] in the map's units.
//
// A tool is an object with `isInHand()`, and any of these:
//   click(point)    a click, a tap, or Enter at the keyboard's cursor
//   hover(point)    the pointer or the keyboard's cursor has moved
//   grab(point)     a drag may be starting: return true to take it, and otherwise the map pans
//   drag(point), drop(point), cancel()    how a drag that was taken goes on and ends; one that never moves is a click
//   key(event)      a key was pressed on the map: return true if that has dealt with it

const tools = [];

export const addTool = (tool) => tools.unshift(tool);

// The latest that was added wins. With none in hand, the page's form takes whole hexes.
export const toolInHand = () => tools.find((tool) => tool.isInHand());

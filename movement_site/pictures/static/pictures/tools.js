// The tools that take the map's clicks, drags and keys. Each is given points, as [x, y] in the map's units.
//
// A tool is an object with `isInHand()`, and any of these:
//   click(point)    a click, a tap, or Enter at the keyboard's cursor
//   shiftClick(point)    the same with Shift held
//   hover(point)    the pointer or the keyboard's cursor has moved
//   grab(point)     a drag may be starting: return true to take it, and otherwise the map pans
//   drag(point), drop(point), cancel()    how a drag that was taken goes on and ends; one that never moves is a click
//   key(event)      a key was pressed on the map: return true if that has dealt with it
//   cellAt(point)   the cell that the cursor snaps to, as { centre, outline, name }; without this it is a free cross
//   beside(point, right, down)    with `cellAt`: a point in the cell that an arrow key leads to

const tools = [];

export const addTool = (tool) => tools.unshift(tool);

// The latest that was added wins.
export const toolInHand = () => tools.find((tool) => tool.isInHand());

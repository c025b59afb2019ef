// The page on which a grid is lined up with a floor plan. Its one tool is in lining_up.js.

import { openView } from "../pictures/viewer.js";

openView();

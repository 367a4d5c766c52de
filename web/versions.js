// Prints the versions that a built player says it has.

import { loadPlayer } from "./built-player.js";

console.log((await loadPlayer(process.argv[2])).versions());

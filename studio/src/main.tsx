import { render } from "preact";
import { openFirst } from "./state/files";
import { followPainting } from "./state/painting";
import { followRain } from "./state/rain";
import { followRecipe } from "./state/runner";
import { complain, watchEngine } from "./state/trouble";
import "./styles/all.css";
import { App } from "./ui/App";
import { listenToKeys } from "./ui/keys";

await openFirst().catch(complain);
followRecipe();
followRain();
followPainting();
listenToKeys();
render(<App />, document.body);
void watchEngine();

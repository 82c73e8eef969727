import { render } from "preact";
import { keepFocus } from "./focus";
import { App } from "./views/App";

keepFocus();
render(<App />, document.getElementById("app") ?? document.body);

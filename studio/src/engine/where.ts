/** Whether this is the static site, with the engine in the browser. bundle.js sets it. */
export const onSite: boolean = false;

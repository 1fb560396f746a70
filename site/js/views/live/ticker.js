// A worker that keeps time for the Live view. Browsers slow a page's own timers and stop its
// animation frames while another window covers it, but leave a worker's timers alone.

const TICK_MILLISECONDS = 16;

setInterval(() => postMessage(null), TICK_MILLISECONDS);

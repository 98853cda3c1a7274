// Guards the page's input where only the browser can. It relies on Streamlit's data-test attributes.

const ACTIONS = "[data-testid=stButton] button, [data-testid=stFormSubmitButton] button";
const DOUBLE_CLICK_MS = 300;
const SAME_SPOT_PX = 6;

// After the first click of two, another target may stand under the pointer.
function ignoreSecondClicks() {
  let last = null;
  const guard = (event) => {
    if (event.detail === 0) return; // a key, not the mouse
    const again =
      last !== null &&
      Math.hypot(event.clientX - last.x, event.clientY - last.y) <= SAME_SPOT_PX &&
      (event.detail > 1 || event.timeStamp - last.time < DOUBLE_CLICK_MS);
    if (again) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      last = event.target.closest(ACTIONS) && { x: event.clientX, y: event.clientY, time: event.timeStamp };
    }
  };
  window.addEventListener("click", guard, true);
}

// The back button steps through pages and projects, and not through every change of the view.
function keepOneEntryPerPage(shown) {
  const projectOf = (address) => new URL(address, location.href).searchParams.get("project");
  const push = history.pushState.bind(history);
  // The next page's view can arrive just before its path, and would be written into this page's entry.
  let left = null;
  const noteLink = (event) => {
    left = event.target.closest("a") && location.href;
  };
  window.addEventListener("click", noteLink, true);
  history.pushState = (state, title, address) => {
    const samePage = new URL(address, location.href).pathname === location.pathname;
    const [before, after] = [projectOf(location.href), projectOf(address)];
    if (samePage && (!before || !after || before === after)) return history.replaceState(state, title, address);
    if (left && !samePage) history.replaceState(history.state, title, left);
    left = null;
    return push(state, title, address);
  };
  window.addEventListener("popstate", () => {
    const project = projectOf(location.href);
    if (project && project !== shown.project) location.reload();
  });
}

// A restarted server knows none of the page's widgets until it has drawn them once.
function redrawOnReconnecting(shown) {
  const app = document.querySelector("[data-testid=stApp]");
  const observer = new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") shown.redraw();
  });
  observer.observe(app, { attributeFilter: ["data-test-connection-state"] });
}

export default function ({ data, setTriggerValue }) {
  if (!window.textclsShown) {
    window.textclsShown = {};
    ignoreSecondClicks();
    keepOneEntryPerPage(window.textclsShown);
    redrawOnReconnecting(window.textclsShown);
  }
  window.textclsShown.project = data.project;
  window.textclsShown.redraw = () => setTriggerValue("reconnected", true);
}

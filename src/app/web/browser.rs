//! What the page does for the explorer. `web/page/host.js` is the other side.

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::js_sys::Promise;

use super::keyboard::KeyListener;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Browser;

    #[wasm_bindgen(method, js_name = newCanvas)]
    pub fn new_canvas(this: &Browser) -> web_sys::HtmlCanvasElement;

    #[wasm_bindgen(method, js_name = isContextLost)]
    pub fn is_context_lost(this: &Browser) -> bool;

    #[wasm_bindgen(method, getter, js_name = isTouched)]
    pub fn is_touched(this: &Browser) -> bool;

    #[wasm_bindgen(method, getter, js_name = isFullScreen)]
    pub fn is_full_screen(this: &Browser) -> bool;

    #[wasm_bindgen(method, getter, js_name = userAgent)]
    pub fn user_agent(this: &Browser) -> String;

    /// Whether the user chose the dark theme, or None if they never chose.
    #[wasm_bindgen(method, getter, js_name = prefersDark)]
    pub fn prefers_dark(this: &Browser) -> Option<bool>;

    #[wasm_bindgen(method, setter, js_name = prefersDark)]
    pub fn set_prefers_dark(this: &Browser, is_dark: bool);

    #[wasm_bindgen(method, js_name = startTyping)]
    pub fn start_typing(this: &Browser, left: f32, top: f32);

    #[wasm_bindgen(method, js_name = stopTyping)]
    pub fn stop_typing(this: &Browser);

    #[wasm_bindgen(method)]
    pub fn announce(this: &Browser, widget: &str);

    #[wasm_bindgen(method, getter)]
    pub fn address(this: &Browser) -> String;

    /// The address of the atlas, if one is published with the page.
    #[wasm_bindgen(method, getter)]
    pub fn atlas(this: &Browser) -> Option<String>;

    /// The bytes that a game may hold on this device.
    #[wasm_bindgen(method, getter)]
    pub fn memory(this: &Browser) -> f64;

    #[wasm_bindgen(method, getter, js_name = wantsWebGl)]
    pub fn wants_webgl(this: &Browser) -> bool;

    /// Registers the callbacks for a link, for the name and bytes of a file, and for keys.
    #[wasm_bindgen(method)]
    pub fn listen(this: &Browser, on_link: &JsValue, on_file: &JsValue, keys: KeyListener);

    #[wasm_bindgen(method, js_name = showState)]
    pub fn show_state(this: &Browser, adapter: &str, pieces: f64, at_rest: bool, notice: &str);

    #[wasm_bindgen(method, js_name = setTitle)]
    pub fn set_title(this: &Browser, title: &str);

    #[wasm_bindgen(method, js_name = setFragment)]
    pub fn set_fragment(this: &Browser, fragment: &str);

    #[wasm_bindgen(method)]
    pub fn fail(this: &Browser, why: &str);

    #[wasm_bindgen(method, js_name = chooseFile)]
    pub fn choose_file(this: &Browser);

    #[wasm_bindgen(method)]
    pub fn download(this: &Browser, name: &str, bytes: &[u8]);

    #[wasm_bindgen(method)]
    pub fn copy(this: &Browser, text: &str) -> Promise;

    /// Resolves to the clipboard's text, or to null if the user gives none.
    #[wasm_bindgen(method)]
    pub fn paste(this: &Browser) -> Promise;

    #[wasm_bindgen(method, js_name = copyPicture)]
    pub fn copy_picture(this: &Browser, png: &[u8]) -> Promise;

    #[wasm_bindgen(method)]
    pub fn visit(this: &Browser, address: &str);

    /// The canvas as RGBA. It holds the frame only until the browser has shown it.
    #[wasm_bindgen(method)]
    pub fn pixels(this: &Browser) -> Vec<u8>;

    /// Resolves once the browser has had a turn.
    #[wasm_bindgen(method, js_name = yieldNow)]
    pub async fn yield_now(this: &Browser);
}

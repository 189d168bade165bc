//! Pictures of documents, served to the page as `picture://localhost/?of=REQUEST`.

use std::sync::{Condvar, Mutex, Once, PoisonError};
use std::thread;

use alpha_app::{Desk, Home, Picture, Problem, Rect, RowRef, View, lock};
use serde::Deserialize;
use tauri::http::{Request, Response, StatusCode, header};
use tauri::{AppHandle, Manager, UriSchemeContext, UriSchemeResponder, Url, Wry};

pub(crate) const SCHEME: &str = "picture";
/// Each drawing is a child process, with memory of its own.
const MOST_AT_ONCE: usize = 4;

/// It names a row's stored file, and never a path.
#[derive(Deserialize, specta::Type)]
pub(crate) struct PictureRequest {
    row: RowRef,
    file: String,
    page: u32,
    /// The whole page if none.
    area: Option<Rect>,
    /// Pixels for each point.
    scale: f32,
}

/// The newest request is drawn first: after fast scrolling, the older ones are out of view.
#[derive(Default)]
pub(crate) struct Waiting {
    requests: Mutex<Vec<(PictureRequest, UriSchemeResponder)>>,
    arrived: Condvar,
}

pub(crate) fn serve(
    context: UriSchemeContext<Wry>,
    request: Request<Vec<u8>>,
    responder: UriSchemeResponder,
) {
    static WORKERS: Once = Once::new();
    let app = context.app_handle();
    let Some(request) = PictureRequest::of(&request) else {
        return responder.respond(refusal(StatusCode::BAD_REQUEST));
    };
    WORKERS.call_once(|| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(MOST_AT_ONCE) {
            let app = app.clone();
            thread::spawn(move || work(&app));
        }
    });
    let waiting = app.state::<Waiting>();
    lock(&waiting.requests).push((request, responder));
    waiting.arrived.notify_one();
}

impl PictureRequest {
    pub(crate) fn draw(self, desk: &Desk) -> Result<Picture, Problem> {
        let Self { row, file, page, area, scale } = self;
        Ok(desk.review().documents().picture(&row, &file, View { page, area, scale })?)
    }

    fn of(request: &Request<Vec<u8>>) -> Option<Self> {
        let url = Url::parse(&request.uri().to_string()).ok()?;
        serde_json::from_str(&url.query_pairs().find(|(name, _)| name == "of")?.1).ok()
    }
}

fn work(app: &AppHandle) {
    let waiting = app.state::<Waiting>();
    loop {
        let next = waiting.arrived.wait_while(lock(&waiting.requests), |all| all.is_empty());
        let Some((request, responder)) = ({ next.unwrap_or_else(PoisonError::into_inner).pop() })
        else {
            continue;
        };
        let picture = app.state::<Home>().desk().and_then(|desk| request.draw(&desk));
        responder.respond(picture.map_or_else(|_| refusal(StatusCode::NOT_FOUND), answer));
    }
}

fn answer(picture: Picture) -> Response<Vec<u8>> {
    let response = Response::builder()
        .header(header::CONTENT_TYPE, picture.media_type())
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .body(picture.into_bytes());
    response.unwrap_or_else(|_| refusal(StatusCode::INTERNAL_SERVER_ERROR))
}

/// An image cannot read a reason, so the page asks `check_picture` for it.
fn refusal(status: StatusCode) -> Response<Vec<u8>> {
    let mut response = Response::default();
    *response.status_mut() = status;
    response
}

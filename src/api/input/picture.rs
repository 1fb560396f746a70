//! A `POST` body that is a picture of the game's screen.

use axum::body::Bytes;
use axum::http::Uri;

use super::parameters::{BOARD, CURSOR, MENU_COUNT, ROUND, SPEED, STATE};
use super::values::Value;
use super::{Fields, FromFields, Spec, specs};
use crate::api::problem::{Code, Problem};
use crate::api::work::Work;
use crate::game::{Cookie, Round};
use crate::screen::{Area, PictureError, PictureFile, Reading, ScreenError, Unsettled};

/// Pictures with more pixels are decoded one at a time, since each may take 11 bytes a pixel.
const SMALL_PIXELS: u64 = 1 << 20;

/// The parameters whose place a picture takes.
pub const REPLACED: &[&Spec] = specs![MENU_COUNT, SPEED, STATE, BOARD];

impl From<PictureError> for Problem {
    fn from(error: PictureError) -> Self {
        match error {
            PictureError::TooLarge(..) => Self::new(Code::BodyTooLarge, error),
            PictureError::Format => Self::new(
                Code::InvalidBody,
                format_args!("{error}, and send it as the whole body, as curl --data-binary does"),
            ),
            _ => Self::new(Code::InvalidBody, error),
        }
    }
}

impl From<ScreenError> for Problem {
    fn from(error: ScreenError) -> Self {
        match error {
            ScreenError::Unsettled(reason) => Self::new(Code::Unsettled, error).because(reason),
            _ => Self::new(Code::NoScreen, error),
        }
    }
}

/// Reads the play screen in `file`, on a reply thread.
pub async fn read_screen(
    work: &Work,
    file: Bytes,
    area: Option<Area>,
    has_shells: bool,
) -> Result<Reading, Problem> {
    let read = move |file: PictureFile| Ok::<_, Problem>(file.decode()?.read(area, has_shells)?);
    let same_file = file.clone();
    let read_if_small = move || {
        let opened = PictureFile::open(&same_file)?;
        (opened.pixels() <= SMALL_PIXELS).then(|| read(opened)).transpose()
    };
    match work.costly(read_if_small).await? {
        Some(reading) => Ok(reading),
        None => work.costly_alone(move || read(PictureFile::open(&file)?)).await,
    }
}

/// Reads a request from its query, with the `board` and the `cursor` that are in a picture.
pub async fn with_board_from<Q: FromFields>(
    work: &Work,
    uri: &Uri,
    file: Bytes,
) -> Result<Q, Problem> {
    let mut fields = Fields::new(Q::PARAMETERS, &work.app.settings);
    fields.add_form(uri.query().unwrap_or_default())?;
    let detail = |name: &str| format!("the picture says where play starts; remove {name}");
    fields.refuse(REPLACED, detail)?;
    let has_shells = fields.take(&ROUND)?.is_some_and(Round::is_expert);
    let Reading { board, cursor, .. } = read_screen(work, file, None, has_shells).await?;
    if has_shells && board.cookies().any(|cookie| cookie == Cookie::Yoshi) {
        let board = board.to_string().replace('Y', ".");
        let detail = format!(
            "each . in {board} is a shell or a Yoshi cookie; give it as board, with S or Y"
        );
        return Err(Problem::new(Code::Unsettled, detail).because(Unsettled::UnknownCookies));
    }
    fields.add(BOARD.spec.name, Some(Value::Text(board.to_string().into())))?;
    if let Some(cursor) = cursor.filter(|_| !fields.has(&CURSOR.spec)) {
        let cell = format!("{},{}", cursor.row(&board), cursor.column());
        fields.add(CURSOR.spec.name, Some(Value::Text(cell.into())))?;
    }
    Q::read(&fields)
}

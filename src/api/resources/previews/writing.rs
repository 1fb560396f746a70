//! Writes a preview as a page's tags, and as the card that they point to.

use super::Preview;
use super::content::{in_words, sentence};
use crate::api::html::{SITE, escaped};
use crate::pictures::{Card, MAX_ARROWS, PictureError, Story};

impl Preview {
    fn title(&self) -> String {
        let title = self.view.title;
        self.content.subject.as_ref().map_or(title.to_owned(), |it| format!("{title}: {it}"))
    }

    fn description(&self) -> String {
        let facts = self.content.facts.iter().map(String::as_str);
        Vec::from_iter(facts.chain([self.view.purpose])).join(" ")
    }

    /// The card's text alternative.
    fn card_in_words(&self) -> String {
        match (self.content.board.filter(|it| !it.is_empty()), &self.content.plan) {
            (Some(board), Some((cued, _))) => {
                sentence(format!("The board {board}, with the plan {}", in_words(cued)))
            }
            (Some(board), None) => format!("The board {board}."),
            (None, _) => format!("A row of cookies, under the title “{}”.", self.title()),
        }
    }

    /// The tags for the page's head. `page` is its absolute address if that is known, and `card`
    /// is its card's address.
    pub fn tags(&self, page: Option<&str>, card: &str) -> String {
        let (title, description) = (self.title(), self.description());
        let (width, height) = (Card::WIDTH.to_string(), Card::HEIGHT.to_string());
        let alt = self.card_in_words();
        let properties = [
            ("site_name", SITE),
            ("type", "website"),
            ("title", &title),
            ("description", &description),
            ("image", card),
            ("image:type", "image/png"),
            ("image:width", &width),
            ("image:height", &height),
            ("image:alt", &alt),
        ];
        let mut tags = vec![
            format!("<title>{} · {SITE}</title>", escaped(&title)),
            format!(r#"<meta name="description" content="{}" />"#, escaped(&description)),
            r#"<meta name="twitter:card" content="summary_large_image" />"#.to_owned(),
        ];
        for (name, value) in properties.into_iter().chain(page.map(|it| ("url", it))) {
            tags.push(format!(r#"<meta property="og:{name}" content="{}" />"#, escaped(value)));
        }
        tags.join("\n    ")
    }

    /// The card, as a PNG.
    pub fn card(&self) -> Result<Vec<u8>, PictureError> {
        let story = self.content.plan.as_ref().and_then(|(cued, transcript)| {
            let cues = (!cued.cues.is_empty()).then(|| cued.cues_among_shifts());
            Some(Story {
                transcript: transcript.as_ref()?,
                cues,
                caption: Default::default(),
                arrows: MAX_ARROWS,
            })
        });
        let (title, facts, board) =
            (&self.title(), self.content.facts.join(" "), self.content.board);
        let text = if facts.is_empty() { self.view.purpose } else { &facts };
        Card { title, text, footer: SITE, board, story }.png()
    }
}

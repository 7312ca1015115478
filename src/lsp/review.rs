//! Starts and closes the review of a level. The board, the lens and the diagnostics show it.

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{MessageType, ProgressToken, Url};

use super::context::Backend;
use super::long_search::{SearchKind, SearchTarget};
use super::pool::Lane;
use super::session::REVIEW;
use crate::ide::review;
use crate::ide::verdict::PuzzleId;
use crate::text::escape;

const KIND: SearchKind = SearchKind {
    is_review: true,
    title: "Reviewing the level",
    time: review::TIME,
    notice: "reviewing for up to 10 seconds. An edit to the level stops that.",
};

/// A client that runs the command itself has a board. Any other gets the review as a message.
pub async fn run(backend: &Backend, uri: Url, index: usize, token: Option<ProgressToken>) -> Result<()> {
    let _unanswered = backend.solve_requests.subscribe();
    let target = SearchTarget::find(backend, &uri, index).await?;
    let reviews = target.context.searched.reviews.clone();
    if reviews.running == Some(target.puzzle) {
        return Ok(());
    }
    let review = match target.with_level(Lane::Request, move |level| reviews.of(level)).await? {
        Some(current) => Some(current),
        None => {
            let search = target.search(KIND, token, review::run, |searches, key, found| {
                if let Some(reviews) = searches.reviews(key) {
                    reviews.record(found);
                }
            });
            search.await?.map(|(_, review)| review)
        }
    };
    if let Some(review) = review.filter(|_| !target.context.session.client_runs(REVIEW)) {
        backend.outbox.show(MessageType::INFO, &escape::without_markdown(&review::report(&review)));
    }
    Ok(())
}

pub async fn close(backend: &Backend, uri: Url, index: usize) -> Result<()> {
    let target = SearchTarget::find(backend, &uri, index).await?;
    let board = target.with_level(Lane::Request, PuzzleId::of_board).await?;
    target
        .change(move |searches, key| {
            searches.reviews(key).into_iter().for_each(|reviews| reviews.close(board))
        })
        .await;
    Ok(())
}

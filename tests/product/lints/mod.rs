mod advice;
mod claims;
mod inert;
mod opening;
mod reach;
mod solution;
mod unread;
mod upgrade;

mod advice;
mod claims;
mod inert;
mod opening;
mod solution;
mod unread;
mod upgrade;

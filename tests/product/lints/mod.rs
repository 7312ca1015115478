mod advice;
mod opening;
mod solution;
mod upgrade;

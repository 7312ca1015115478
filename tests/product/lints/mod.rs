mod advice;
mod upgrade;

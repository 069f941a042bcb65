//! Tests that export a sheet, edit it as a reviewer would, and import it.

#![cfg(test)]

mod export;
mod fixture;
mod libreoffice;
mod multiple_reviewers;
mod report;
mod round_trip;
mod row_parsing;
mod table;

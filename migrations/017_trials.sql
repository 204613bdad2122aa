-- +goose Up
-- Each kept deck's latest trial by bots. It waits or is under way until it has a report or a failure.
CREATE TABLE trials (
    deck     TEXT PRIMARY KEY REFERENCES kept_decks ON DELETE CASCADE,
    players  INTEGER NOT NULL,
    asked_at INTEGER NOT NULL,
    -- Why there is no report, in words for the deck's owner.
    failure  TEXT    NOT NULL DEFAULT '',
    -- What "turnpost simulate --json" prints.
    report   TEXT,
    -- The file that is tried, which the deck may since have left behind.
    clean    TEXT    NOT NULL
) STRICT;
CREATE INDEX trials_pending ON trials (asked_at) WHERE report IS NULL AND failure = '';

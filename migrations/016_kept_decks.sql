-- +goose Up
-- The decks that people keep in the workshop. A game has its own copy, in its log.
CREATE TABLE kept_decks (
    id         TEXT PRIMARY KEY,
    account    INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    game       TEXT    NOT NULL,
    name       TEXT    NOT NULL,
    -- How many cards it deals, counting copies, or 0 for a draft.
    size       INTEGER NOT NULL,
    -- What its link is signed over, or '' while it has none.
    secret     TEXT    NOT NULL DEFAULT '',
    -- Counts the changes to its cards.
    revision   INTEGER NOT NULL DEFAULT 0,
    changed_at INTEGER NOT NULL,
    deleted_at INTEGER,
    -- The large columns come last, so that a list of decks does not read them.
    warnings   TEXT    NOT NULL,
    -- The file that a game is dealt, or '' for a draft.
    clean      TEXT    NOT NULL,
    -- Each card as it was typed, in JSON.
    cards      TEXT    NOT NULL
) STRICT;
CREATE INDEX kept_decks_account ON kept_decks (account);
CREATE INDEX kept_decks_deleted ON kept_decks (deleted_at) WHERE deleted_at IS NOT NULL;

-- The kept deck that a person has played with since they brought that file, or ''.
ALTER TABLE decks ADD COLUMN source TEXT NOT NULL DEFAULT '';

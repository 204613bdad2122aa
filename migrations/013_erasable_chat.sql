-- +goose Up
-- SQLite leaves stray copies of the rows that it moves between pages, and it moves none
-- in a table that only grows at its end. So a line is never deleted or made longer:
-- it is erased by writing spaces over it, and then has no account.
ALTER TABLE chat RENAME TO chat_by_game;
CREATE TABLE chat (
    id      INTEGER PRIMARY KEY,
    game    TEXT    NOT NULL,
    number  INTEGER NOT NULL,
    account INTEGER REFERENCES accounts,
    text    TEXT    NOT NULL
) STRICT;
CREATE INDEX chat_game ON chat (game, number);
CREATE INDEX chat_speaker ON chat (account, game);
INSERT INTO chat (game, number, account, text) SELECT game, number, account, text FROM chat_by_game;

-- A site that has erased anyone may have erased its host. Only the set-up link makes its next one.
INSERT OR IGNORE INTO settings (name, value)
SELECT 'had_host', 'yes' FROM sqlite_sequence WHERE name = 'accounts' AND seq > (SELECT count(*) FROM accounts);

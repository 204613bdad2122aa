DROP TABLE IF EXISTS games;
CREATE TABLE games (
    id         TEXT PRIMARY KEY,
    kind       TEXT    NOT NULL,
    status     TEXT    NOT NULL,
    created_at INTEGER NOT NULL,
    -- When the sweep next has something to do here.
    due_at     INTEGER,
    -- The result for the bots as one side, if there were any.
    bots       TEXT    NOT NULL,
    -- 1 while anyone may find the table and sit down.
    listed     INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX games_due ON games (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX games_listed ON games (listed, created_at) WHERE listed = 1;

-- One row for each person at a table.
DROP TABLE IF EXISTS seats;
CREATE TABLE seats (
    game       TEXT    NOT NULL,
    seat       INTEGER NOT NULL,
    account    INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    -- 0 awaited, 1 invited, 2 waiting for others, 3 over.
    urgency    INTEGER NOT NULL,
    -- Orders games of one urgency: the deadline, or else minus a time, newest first.
    rank       INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_newest ON seats (account, created_at, game);
CREATE INDEX seats_urgent ON seats (account, urgency, rank);

-- One row for each person who finished a game, or left it in play.
DROP TABLE IF EXISTS results;
CREATE TABLE results (
    game    TEXT    NOT NULL,
    account INTEGER NOT NULL,
    seat    INTEGER NOT NULL,
    -- won, lost or drew.
    result  TEXT    NOT NULL,
    PRIMARY KEY (game, account)
) STRICT, WITHOUT ROWID;
CREATE INDEX results_account ON results (account);

-- One row for each time that a guest's seat was given a new link, and so a new account.
DROP TABLE IF EXISTS relinks;
CREATE TABLE relinks (
    successor INTEGER PRIMARY KEY,
    former    INTEGER NOT NULL,
    game      TEXT    NOT NULL
) STRICT;
CREATE INDEX relinks_former ON relinks (former);

-- One row for each game that counts for a club.
DROP TABLE IF EXISTS club_games;
CREATE TABLE club_games (
    game     TEXT PRIMARY KEY,
    club     TEXT    NOT NULL,
    kind     TEXT    NOT NULL,
    -- These three are 0 outside a season. The number is the table's, in its round.
    season   INTEGER NOT NULL,
    round    INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    status   TEXT    NOT NULL,
    ended_at INTEGER,
    -- JSON: how it went for each member who has sat there.
    placings TEXT    NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX club_games_season ON club_games (club, season, round, number);

-- +goose Up
-- A running server remembers accounts and tokens. This one number, which any
-- program's change to them raises, tells it when to forget.
CREATE TABLE directory (edition INTEGER NOT NULL) STRICT;
INSERT INTO directory VALUES (1);

-- +goose StatementBegin
CREATE TRIGGER account_changed AFTER UPDATE ON accounts BEGIN UPDATE directory SET edition = edition + 1; END;
CREATE TRIGGER account_deleted AFTER DELETE ON accounts BEGIN UPDATE directory SET edition = edition + 1; END;
CREATE TRIGGER token_changed AFTER UPDATE ON tokens BEGIN UPDATE directory SET edition = edition + 1; END;
CREATE TRIGGER token_deleted AFTER DELETE ON tokens BEGIN UPDATE directory SET edition = edition + 1; END;
-- INSERT OR REPLACE deletes without firing triggers.
CREATE TRIGGER token_added AFTER INSERT ON tokens BEGIN UPDATE directory SET edition = edition + 1; END;
-- +goose StatementEnd

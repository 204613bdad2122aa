-- +goose NO TRANSACTION
-- +goose Up
-- Inside a transaction, SQLite would hold a copy of the whole table in memory.
DROP TABLE IF EXISTS chat_by_game;

-- +goose Up
-- Each reply counts its writer's idle ones, which are few among those that played.
CREATE INDEX received_idle ON received (account, at) WHERE NOT played;

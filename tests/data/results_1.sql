-- A results file of format 1. It must open in every later release, so it is never edited.
PRAGMA application_id = 1380995954;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE bots (id INTEGER PRIMARY KEY, name TEXT NOT NULL, fingerprint TEXT NOT NULL, files TEXT NOT NULL);
INSERT INTO "bots" VALUES(1,'rock','8b7685663c0dd1a57f263b788ce343f30645a52a52b5bbd627d7e64549daf315','{}');
INSERT INTO "bots" VALUES(2,'kris','1009cb655c84e55f784b67c6592d311165f0a16fb33d86bb279dfe1e801a03c9','{}');
INSERT INTO "bots" VALUES(3,'returns_none','80ca08a8bd89e774637ab40d19a2027e1c60d6ba36e9c21578f1714d8556fcea','{}');
CREATE TABLE info (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "info" VALUES('plan','{"settings": {"seed": 1, "rounds": 5, "move_time": 5.0, "load_time": 60.0, "match_time": null, "memory": 4096, "sandbox": false}, "names": ["rock", "kris", "returns_none"], "matches": 1, "format": "round-robin", "rank_by": "return", "excluded": [], "passed_over": []}');
INSERT INTO "info" VALUES('bots','{"rock": 1, "kris": 2, "returns_none": 3}');
INSERT INTO "info" VALUES('versions','[{"rps": "0.1.0", "python": "3.11.7", "numpy": "2.4.6"}]');
CREATE TABLE matches (
    id INTEGER PRIMARY KEY, first INTEGER NOT NULL REFERENCES bots, second INTEGER NOT NULL REFERENCES bots,
    number INTEGER NOT NULL, wins INTEGER NOT NULL, losses INTEGER NOT NULL, ties INTEGER NOT NULL,
    forfeits TEXT NOT NULL, first_seconds REAL NOT NULL, second_seconds REAL NOT NULL,
    UNIQUE (first, second, number)
);
INSERT INTO "matches" VALUES(1,1,3,1,2,3,0,'[{"player": 1, "round": 4, "reason": "returned None, which is not a move (returns_none.py, line 2)", "cause": "move", "timed_out": false}]',5.9290005083312280476e-06,7.43899909139145165681e-06);
INSERT INTO "matches" VALUES(2,1,2,1,0,5,0,'[]',1.10860009954194538295e-05,8.93500146048609167337e-06);
INSERT INTO "matches" VALUES(3,2,3,1,4,0,1,'[{"player": 1, "round": 4, "reason": "returned None, which is not a move (returns_none.py, line 2)", "cause": "move", "timed_out": false}]',8.9530003606341779232e-06,5.0370017561363056302e-06);
CREATE TABLE moves (match INTEGER PRIMARY KEY REFERENCES matches, first TEXT NOT NULL, second TEXT NOT NULL);
INSERT INTO "moves" VALUES(1,'RRR','PPP');
INSERT INTO "moves" VALUES(2,'RRRRR','PPPPP');
INSERT INTO "moves" VALUES(3,'PSS','PPP');
CREATE INDEX bots_by_fingerprint ON bots (fingerprint);
COMMIT;

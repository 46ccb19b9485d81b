#include "backends/sqlite/schema.h"

#include "model/message/error.h"
#include "model/message/texts/project.def"

#include <array>
#include <fmt/format.h>

namespace assay::sqlite {
namespace {

constexpr int applicationId = 0x41535359; // "ASSY"

// Each entry makes the next version. A released one is never changed.
constexpr std::array migrations{R"(
CREATE TABLE place (
    folder_sha256 TEXT NOT NULL -- differs once the project has moved
);
CREATE TABLE targets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    request TEXT NOT NULL,
    target TEXT NOT NULL,
    api TEXT
);
CREATE TABLE plans (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    target INTEGER NOT NULL REFERENCES targets ON DELETE CASCADE,
    name TEXT NOT NULL,
    content TEXT NOT NULL,       -- digest of the stored text, which a move does not change
    added_name TEXT NOT NULL,    -- before it was numbered
    added_content TEXT NOT NULL, -- differs from content while the user's edits stand
    shipped_content TEXT,
    file_sha256 TEXT NOT NULL,   -- of the plan's file as Assay last wrote it
    plan TEXT NOT NULL,
    static_results TEXT NOT NULL,
    UNIQUE (target, name)
);
CREATE TABLE certificates (
    id INTEGER PRIMARY KEY,
    plan INTEGER NOT NULL REFERENCES plans ON DELETE CASCADE,
    plan_sha256 TEXT NOT NULL,
    plan_content TEXT,           -- NULL if the plan had changed by the time it was saved
    file_sha256 TEXT NOT NULL,
    certificate TEXT NOT NULL
);
CREATE INDEX certificates_by_plan ON certificates (plan);
CREATE TABLE standings (
    plan INTEGER PRIMARY KEY REFERENCES plans ON DELETE CASCADE,
    target INTEGER NOT NULL,
    name TEXT NOT NULL,
    producer TEXT NOT NULL,
    entry TEXT NOT NULL,
    calls INTEGER NOT NULL,
    outcomes TEXT NOT NULL,      -- a letter a gate
    blocks INTEGER NOT NULL,
    warnings INTEGER NOT NULL,
    edges INTEGER,
    coverage_grew INTEGER,
    executions_per_second REAL,
    kill_rate REAL,
    sink_fraction REAL,
    faults INTEGER,
    verdict TEXT,
    stale INTEGER NOT NULL,
    shipped INTEGER NOT NULL
);
)",
                                R"(
CREATE TABLE findings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    merged_into INTEGER REFERENCES findings,
    finding TEXT NOT NULL
);
CREATE TABLE finding_origins (
    key TEXT PRIMARY KEY,
    origin TEXT NOT NULL
);
CREATE TABLE sightings (
    id INTEGER PRIMARY KEY,
    finding INTEGER NOT NULL REFERENCES findings,
    input_sha256 TEXT NOT NULL,
    input TEXT NOT NULL,
    origin TEXT NOT NULL REFERENCES finding_origins,
    signature TEXT NOT NULL,
    call_path TEXT NOT NULL,
    placement TEXT NOT NULL,
    crash TEXT NOT NULL
);
CREATE INDEX sightings_by_finding ON sightings (finding);
CREATE INDEX sightings_by_input ON sightings (input_sha256);
CREATE TABLE finding_routes (
    signature TEXT PRIMARY KEY,
    finding INTEGER NOT NULL REFERENCES findings
);
CREATE TABLE triage_settings (
    name TEXT PRIMARY KEY,       -- ignored_frames, known_bugs or audit
    value TEXT NOT NULL
);
)",
                                R"(
CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    wish TEXT NOT NULL DEFAULT 'run',
    campaign TEXT NOT NULL
);
CREATE TABLE trials (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns,
    trial TEXT NOT NULL
);
CREATE TABLE snapshots (         -- NULL is a figure that was not measured
    trial INTEGER NOT NULL REFERENCES trials,
    seconds REAL NOT NULL,
    branches INTEGER, regions INTEGER, lines INTEGER, functions INTEGER,
    edges INTEGER, corpus_files INTEGER, corpus_bytes INTEGER, executions INTEGER,
    memory_bytes INTEGER, disk_bytes INTEGER, crashes INTEGER, hangs INTEGER, bugs INTEGER,
    generated INTEGER,
    digit_1 INTEGER, digit_2 INTEGER, digit_3 INTEGER, digit_4 INTEGER, digit_5 INTEGER,
    digit_6 INTEGER, digit_7 INTEGER, digit_8 INTEGER, digit_9 INTEGER,
    rarity_inputs INTEGER, singletons INTEGER,
    PRIMARY KEY (trial, seconds)
) WITHOUT ROWID;
CREATE TABLE trial_metrics (
    trial INTEGER NOT NULL REFERENCES trials,
    name TEXT NOT NULL,
    seconds REAL NOT NULL,
    value REAL NOT NULL,
    PRIMARY KEY (trial, name, seconds)
) WITHOUT ROWID;
CREATE TABLE trial_bugs (
    trial INTEGER NOT NULL REFERENCES trials,
    finding INTEGER NOT NULL,
    signature TEXT NOT NULL,
    kind TEXT NOT NULL,
    top_frame TEXT NOT NULL,
    first_seconds REAL NOT NULL,
    crashes INTEGER NOT NULL,
    PRIMARY KEY (trial, finding)
);
CREATE TABLE trial_coverage (
    trial INTEGER PRIMARY KEY REFERENCES trials,
    branches TEXT NOT NULL,      -- 16 hexadecimal digits each
    lines TEXT NOT NULL
);
CREATE TABLE trial_inputs (
    trial INTEGER NOT NULL REFERENCES trials,
    name TEXT NOT NULL,
    seconds REAL NOT NULL,
    finding INTEGER,
    PRIMARY KEY (trial, name)
) WITHOUT ROWID;
)"};

std::size_t checkedVersion(Database& database)
{
    int owner = 0;
    std::size_t version = 0;
    int tables = 0;
    Statement header =
        database.query("SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) "
                       "FROM pragma_application_id, pragma_user_version");
    header.nextRow();
    header.read(owner, version, tables);

    const bool isNew = owner == 0 && version == 0 && tables == 0;
    if (owner != applicationId && !isNew)
        throw Error(ErrorKind::BadInput, text::projectForeign(database.file()));
    if (version > migrations.size()) {
        throw Error(ErrorKind::BadInput,
                    text::projectNewer(database.file(), version, migrations.size()));
    }
    return version;
}

} // namespace

void prepareToRead(Database& database)
{
    database.runScript("PRAGMA query_only = ON");
    checkedVersion(database);
}

void prepareSchema(Database& database)
{
    const std::size_t found = checkedVersion(database);
    if (!database.isReadOnly())
        database.useWriteAheadLog();
    // Later versions only add tables, so an older project that cannot be written is still read.
    if (found == migrations.size() || (found > 0 && database.isReadOnly()))
        return;

    // Another program may have done the work while this one waited for the lock.
    Transaction transaction(database);
    for (std::size_t version = checkedVersion(database); version < migrations.size(); ++version)
        database.runScript(migrations.at(version));
    database.runScript(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                   applicationId, migrations.size()));
    transaction.commit();
}

} // namespace assay::sqlite

#include "backends/sqlite/database.h"

#include "model/message/error.h"
#include "model/message/texts/project.def"

#include <chrono>
#include <fmt/format.h>
#include <sqlite3.h>
#include <thread>
#include <unistd.h>

namespace assay::sqlite {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::seconds longestWait = 30s;

// A reader of a write-ahead log has to make files beside the database. Where it cannot, and no
// writer has left a log, the database is whole as it stands.
bool isFrozen(const Path& file)
{
    const bool canWrite =
        access(file.parent_path().c_str(), W_OK) == 0 && access(file.c_str(), W_OK) == 0;
    return !canWrite && access(file.c_str(), F_OK) == 0 &&
           access((file.string() + "-wal").c_str(), F_OK) != 0;
}

std::string uriOf(const Path& file)
{
    std::string uri = "file:";
    for (const char letter : file.string())
        uri += fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    return isFrozen(file) ? uri + "?mode=ro&immutable=1" : uri;
}

} // namespace

Database::Database(Path file) : m_file(std::move(file)), m_handle(nullptr, sqlite3_close)
{
    constexpr int flags =
        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(uriOf(m_file).c_str(), &opened, flags, nullptr);
    m_handle.reset(opened);
    check(status);
    sqlite3_busy_timeout(opened, static_cast<int>(longestWait / 1ms));
    // The project may be someone else's, and opening it must run nothing that is in it.
    sqlite3_db_config(opened, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
    sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_FKEY, 1, nullptr);
}

bool Database::isReadOnly() const
{
    return sqlite3_db_readonly(m_handle.get(), "main") == 1;
}

void Database::useWriteAheadLog()
{
    // When two programs make the change at once, SQLite fails one of them without waiting.
    const auto change = [&] {
        return sqlite3_exec(m_handle.get(),
                            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL", nullptr,
                            nullptr, nullptr);
    };
    const auto deadline = std::chrono::steady_clock::now() + longestWait;
    int status = change();
    for (; status == SQLITE_BUSY && std::chrono::steady_clock::now() < deadline; status = change())
        std::this_thread::sleep_for(5ms);
    check(status);
}

void Database::runScript(const std::string& sql)
{
    check(sqlite3_exec(m_handle.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::inOneTransaction(const std::function<void()>& work)
{
    if (sqlite3_get_autocommit(m_handle.get()) == 0) {
        work();
        return;
    }
    Transaction transaction(*this);
    work();
    transaction.commit();
}

std::int64_t Database::lastInsertedRow() const
{
    return sqlite3_last_insert_rowid(m_handle.get());
}

void Database::check(int status) const
{
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return;
    const std::string cause = sqlite3_errmsg(m_handle.get());
    switch (status) {
    case SQLITE_BUSY:
        throw Error(ErrorKind::CannotRun, text::projectBusy(m_file, longestWait.count()));
    case SQLITE_READONLY:
        throw Error(ErrorKind::CannotRun, text::projectReadOnly(m_file.parent_path()));
    case SQLITE_NOTADB:
    case SQLITE_CORRUPT:
    case SQLITE_ERROR: // a table or column is missing
        throw Error(ErrorKind::BadInput, text::projectDamaged(m_file, cause));
    default:
        throw Error(ErrorKind::CannotRun, text::projectUnusable(m_file, cause));
    }
}

Statement::Statement(Database& database, std::string_view sql)
    : m_database(&database), m_handle(nullptr, sqlite3_finalize)
{
    sqlite3_stmt* prepared = nullptr;
    database.check(sqlite3_prepare_v2(database.m_handle.get(), sql.data(),
                                      static_cast<int>(sql.size()), &prepared, nullptr));
    m_handle.reset(prepared);
}

bool Statement::nextRow()
{
    const int status = sqlite3_step(m_handle.get());
    m_database->check(status);
    return status == SQLITE_ROW;
}

void Statement::bindInteger(int index, std::int64_t value)
{
    m_database->check(sqlite3_bind_int64(m_handle.get(), index, value));
}

void Statement::bindReal(int index, double value)
{
    m_database->check(sqlite3_bind_double(m_handle.get(), index, value));
}

void Statement::bindText(int index, std::string_view value)
{
    m_database->check(sqlite3_bind_text64(m_handle.get(), index, value.empty() ? "" : value.data(),
                                          value.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

bool Statement::isNull(int index) const
{
    return sqlite3_column_type(m_handle.get(), index) == SQLITE_NULL;
}

std::int64_t Statement::integer(int index) const
{
    return sqlite3_column_int64(m_handle.get(), index);
}

double Statement::real(int index) const
{
    return sqlite3_column_double(m_handle.get(), index);
}

std::string Statement::text(int index) const
{
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(m_handle.get(), index));
    const auto size = static_cast<std::size_t>(sqlite3_column_bytes(m_handle.get(), index));
    return bytes ? std::string(bytes, size) : std::string();
}

Transaction::Transaction(Database& database) : m_database(database)
{
    if (database.isReadOnly())
        database.check(SQLITE_READONLY);
    database.runScript("BEGIN IMMEDIATE");
}

Transaction::~Transaction()
{
    sqlite3* handle = m_database.m_handle.get();
    if (sqlite3_get_autocommit(handle) == 0)
        sqlite3_exec(handle, "ROLLBACK", nullptr, nullptr, nullptr);
}

void Transaction::commit()
{
    m_database.runScript("COMMIT");
}

} // namespace assay::sqlite

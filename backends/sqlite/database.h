// Owners of SQLite's handles. Every failure is an Error that names the database and the remedy.
#pragma once

#include "model/file/files.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

struct sqlite3;
struct sqlite3_stmt;

namespace assay::sqlite {

class Statement;

// For one thread at a time.
class Database {
public:
    // Makes the file if there is none. One that cannot be written is opened for reading.
    explicit Database(Path file);

    const Path& file() const { return m_file; }
    bool isReadOnly() const;

    void useWriteAheadLog();
    void runScript(const std::string& sql);

    // Within a transaction, the work is part of that one.
    void inOneTransaction(const std::function<void()>& work);

    // The arguments are bound to the `?`s in order.
    template <class... Arguments>
    Statement query(std::string_view sql, const Arguments&... arguments);

    template <class... Arguments>
    void run(std::string_view sql, const Arguments&... arguments);

    // The first column of the first row, if there is one and it is not NULL.
    template <class T, class... Arguments>
    std::optional<T> find(std::string_view sql, const Arguments&... arguments);

    std::int64_t lastInsertedRow() const;

private:
    friend class Statement;
    friend class Transaction;

    void check(int status) const;

    Path m_file;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_handle;
};

class Statement {
public:
    Statement(Database& database, std::string_view sql);

    template <class T>
    void bind(int index, const T& value)
    {
        if constexpr (requires { value.has_value(); }) {
            if (value)
                bind(index, *value);
        } else if constexpr (std::is_floating_point_v<T>) {
            bindReal(index, value);
        } else if constexpr (std::is_integral_v<T>) {
            bindInteger(index, value);
        } else {
            bindText(index, value);
        }
    }

    bool nextRow();

    // The row's columns, in order.
    template <class... Columns>
    void read(Columns&... columns) const
    {
        int index = 0;
        (readColumn(index++, columns), ...);
    }

private:
    template <class T>
    void readColumn(int index, T& value) const
    {
        if constexpr (requires { value.has_value(); }) {
            value.reset();
            if (!isNull(index))
                readColumn(index, value.emplace());
        } else if constexpr (std::is_floating_point_v<T>) {
            value = real(index);
        } else if constexpr (std::is_integral_v<T>) {
            value = static_cast<T>(integer(index));
        } else {
            value = text(index);
        }
    }

    void bindInteger(int index, std::int64_t value);
    void bindReal(int index, double value);
    void bindText(int index, std::string_view value);
    bool isNull(int index) const;
    std::int64_t integer(int index) const;
    double real(int index) const;
    std::string text(int index) const;

    Database* m_database;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> m_handle;
};

// Takes the write lock at once, waiting for other programs, and rolls back unless committed.
class Transaction {
public:
    explicit Transaction(Database& database);
    ~Transaction();
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;

    void commit();

private:
    Database& m_database;
};

template <class... Arguments>
Statement Database::query(std::string_view sql, const Arguments&... arguments)
{
    Statement statement(*this, sql);
    [[maybe_unused]] int index = 0;
    (statement.bind(++index, arguments), ...);
    return statement;
}

template <class... Arguments>
void Database::run(std::string_view sql, const Arguments&... arguments)
{
    query(sql, arguments...).nextRow();
}

template <class T, class... Arguments>
std::optional<T> Database::find(std::string_view sql, const Arguments&... arguments)
{
    std::optional<T> value;
    if (Statement statement = query(sql, arguments...); statement.nextRow())
        statement.read(value);
    return value;
}

} // namespace assay::sqlite

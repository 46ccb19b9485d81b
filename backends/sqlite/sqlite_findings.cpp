#include "backends/sqlite/sqlite_findings.h"

#include "backends/sqlite/portable_json.h"
#include "backends/sqlite/schema.h"
#include "backends/sqlite/sqlite_project.h"
#include "engine/project/file_name.h"
#include "engine/project/project.h"
#include "engine/triage/finding_store.h"
#include "model/file/digest.h"
#include "model/format/finding_form.h"
#include "model/message/error.h"
#include "model/message/texts/project.def"
#include "model/message/texts/triage.def"

#include <mutex>

namespace assay {
namespace {

using namespace sqlite;

constexpr FileKind partKind{"assay-finding-part", 1};

template <class Value>
struct Part {
    Value value;
};

template <class Value>
void mapFields(Fields& fields, Part<Value>& part)
{
    fields.required("value", part.value);
}

class SqliteFindings final : public FindingStore {
public:
    explicit SqliteFindings(std::shared_ptr<Project> project)
        : m_project(std::move(project)), m_database(m_project->folder() / projectFileName)
    {
        prepareSchema(m_database);
        m_hasTables =
            m_database.find<int>("SELECT 1 FROM sqlite_schema WHERE name = 'findings'").has_value();
    }

    Path folder() const override { return m_project->folder(); }
    Path keepFile(std::string_view bytes) override { return m_project->keepFile(bytes); }

    std::int64_t revision() override
    {
        return find<std::int64_t>("PRAGMA data_version").value_or(0);
    }

    std::vector<Finding> findings() override
    {
        return m_hasTables ? findingsWhere("merged_into IS NULL") : std::vector<Finding>();
    }

    std::optional<Finding> finding(FindingId id) override
    {
        if (!m_hasTables)
            return std::nullopt;
        auto found =
            findingsWhere("id = (SELECT coalesce(merged_into, id) FROM findings WHERE id = ?)", id);
        return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
    }

    Finding update(FindingId id, const std::function<void(Finding&)>& change) override
    {
        std::optional<Finding> found;
        inOneTransaction([&] {
            found = finding(id);
            if (!found)
                throw Error(ErrorKind::BadInput, text::findingUnknown(labelOf(id), folder()));
            change(*found);
            run("UPDATE findings SET finding = ? WHERE id = ?", stored(*found), found->id);
        });
        return std::move(found).value();
    }

    std::optional<std::vector<KnownBug>> knownBugs() override
    {
        return setting<std::vector<KnownBug>>("known_bugs");
    }

    void setKnownBugs(std::span<const KnownBug> bugs) override
    {
        set("known_bugs", std::vector(bugs.begin(), bugs.end()));
    }

    FindingGateResults audit() override
    {
        return setting<FindingGateResults>("audit").value_or(FindingGateResults());
    }

    void setAudit(const FindingGateResults& results) override { set("audit", results); }

    IgnoredFrames ignoredFrames() override
    {
        return setting<IgnoredFrames>("ignored_frames").value_or(IgnoredFrames());
    }

    void setIgnoredFrames(const IgnoredFrames& frames) override { set("ignored_frames", frames); }

    void inOneTransaction(const std::function<void()>& work) override
    {
        const std::scoped_lock lock(m_mutex);
        m_database.inOneTransaction(work);
    }

    std::string saveOrigin(const FindingOrigin& origin) override
    {
        const std::string json = storedPart(origin);
        std::string key = sha256(json);
        run("INSERT OR IGNORE INTO finding_origins (key, origin) VALUES (?, ?)", key, json);
        return key;
    }

    FindingOrigin origin(const std::string& key) override
    {
        return readPart<FindingOrigin>(
            find<std::string>("SELECT origin FROM finding_origins WHERE key = ?", key)
                .value_or(""));
    }

    std::vector<Sighting> sightingsIn(FindingId id) override
    {
        return sightingsWhere("finding", id);
    }

    std::vector<Sighting> sightingsOfInput(const std::string& digest) override
    {
        return sightingsWhere("input_sha256", digest);
    }

    CrashRecord crashOf(const Sighting& sighting) override
    {
        return readPart<CrashRecord>(
            find<std::string>("SELECT crash FROM sightings WHERE id = ?", sighting.id)
                .value_or(""));
    }

    void addSighting(const Sighting& sighting, const CrashRecord& crash) override
    {
        run("INSERT INTO sightings (finding, input_sha256, input, origin, signature, call_path, "
            "placement, crash) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            sighting.finding, sighting.input.sha256, storedPart(sighting.input), sighting.originKey,
            sighting.signature, sighting.callPath, wordFor(sighting.placement), storedPart(crash));
    }

    void updateSighting(const Sighting& sighting) override
    {
        run("UPDATE sightings SET finding = ?, input = ?, signature = ?, placement = ? WHERE id = "
            "?",
            sighting.finding, storedPart(sighting.input), sighting.signature,
            wordFor(sighting.placement), sighting.id);
    }

    std::optional<FindingId> findingFor(const std::string& signature) override
    {
        return find<FindingId>("SELECT finding FROM finding_routes WHERE signature = ?", signature);
    }

    void route(const std::string& signature, FindingId id) override
    {
        run("INSERT OR REPLACE INTO finding_routes VALUES (?, ?)", signature, id);
    }

    void forgetRoutes() override { run("DELETE FROM finding_routes"); }

    FindingId addFinding(const Finding& finding) override
    {
        const std::scoped_lock lock(m_mutex);
        run("INSERT INTO findings (finding) VALUES (?)", stored(finding));
        return m_database.lastInsertedRow();
    }

    void retire(FindingId id, FindingId into) override
    {
        inOneTransaction([&] {
            run("UPDATE findings SET merged_into = ?2 WHERE id = ?1 OR merged_into = ?1", id, into);
            run("UPDATE sightings SET finding = ?2 WHERE finding = ?1", id, into);
            run("UPDATE finding_routes SET finding = ?2 WHERE finding = ?1", id, into);
        });
    }

private:
    template <class... Arguments>
    void run(std::string_view sql, const Arguments&... arguments)
    {
        const std::scoped_lock lock(m_mutex);
        if (!m_hasTables)
            throw Error(ErrorKind::CannotRun, text::projectReadOnly(folder()));
        m_database.run(sql, arguments...);
    }

    template <class T, class... Arguments>
    std::optional<T> find(std::string_view sql, const Arguments&... arguments)
    {
        const std::scoped_lock lock(m_mutex);
        return m_database.find<T>(sql, arguments...);
    }

    std::string stored(const Finding& finding) const
    {
        return toPortableJson(writeVersioned(findingKind, finding), folder());
    }

    template <class Value>
    std::string storedPart(const Value& value) const
    {
        return toPortableJson(writeVersioned(partKind, Part<Value>{value}), folder());
    }

    template <class Value>
    Value read(const FileKind& kind, const std::string& portable) const
    {
        const std::string json = fromPortableJson(portable, folder());
        return readVersioned<Value>(kind, JsonDocument(json, m_database.file()));
    }

    template <class Value>
    Value readPart(const std::string& portable) const
    {
        return read<Part<Value>>(partKind, portable).value;
    }

    template <class Value>
    std::optional<Value> setting(std::string_view name)
    {
        const auto json =
            m_hasTables
                ? find<std::string>("SELECT value FROM triage_settings WHERE name = ?", name)
                : std::nullopt;
        return json ? std::optional(readPart<Value>(*json)) : std::nullopt;
    }

    template <class Value>
    void set(std::string_view name, const Value& value)
    {
        run("INSERT OR REPLACE INTO triage_settings VALUES (?, ?)", name, storedPart(value));
    }

    template <class... Arguments>
    std::vector<Finding> findingsWhere(const std::string& condition, const Arguments&... arguments)
    {
        const std::scoped_lock lock(m_mutex);
        std::vector<Finding> found;
        Statement rows = m_database.query(
            "SELECT id, finding FROM findings WHERE " + condition + " ORDER BY id", arguments...);
        while (rows.nextRow()) {
            FindingId id = 0;
            std::string json;
            rows.read(id, json);
            found.emplace_back(read<Finding>(findingKind, json)).id = id;
        }
        return found;
    }

    template <class Value>
    std::vector<Sighting> sightingsWhere(const std::string& column, const Value& value)
    {
        const std::scoped_lock lock(m_mutex);
        std::vector<Sighting> found;
        Statement rows =
            m_database.query("SELECT id, finding, input, origin, signature, call_path, "
                             "placement FROM sightings WHERE " +
                                 column + " = ? ORDER BY id",
                             value);
        while (rows.nextRow()) {
            Sighting& sighting = found.emplace_back();
            std::string input;
            std::string placement;
            rows.read(sighting.id, sighting.finding, input, sighting.originKey, sighting.signature,
                      sighting.callPath, placement);
            sighting.input = readPart<FindingInput>(input);
            sighting.placement = fromWord<PlacedBy>(placement).value_or(PlacedBy::ByCause);
        }
        return found;
    }

    std::shared_ptr<Project> m_project;
    std::recursive_mutex m_mutex; // over the database; held throughout a transaction
    Database m_database;
    bool m_hasTables = false; // an older project that cannot be written has none
};

} // namespace

std::shared_ptr<FindingStore> openSqliteFindings(const Path& folder, OpenMode mode)
{
    return std::make_shared<SqliteFindings>(openSqliteProject(folder, mode));
}

} // namespace assay

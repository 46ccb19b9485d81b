#include "backends/sqlite/sqlite_project.h"

#include "backends/sqlite/plan_store.h"
#include "backends/sqlite/portable_json.h"
#include "backends/sqlite/schema.h"
#include "backends/sqlite/standing_table.h"
#include "engine/project/file_name.h"
#include "model/file/digest.h"
#include "model/format/api_file.h"
#include "model/message/error.h"
#include "model/message/texts/project.def"

#include <mutex>

namespace assay {
namespace {

using namespace sqlite;

class SqliteProject final : public Project {
public:
    explicit SqliteProject(const Path& folder)
        : m_folder(folder), m_database(folder / projectFileName), m_plans(m_database, folder)
    {
        prepareSchema(m_database);
        m_plans.rewriteCopiesIfMoved();
    }

    Path folder() const override { return m_folder; }

    std::int64_t revision() override
    {
        const std::scoped_lock lock(m_mutex);
        return m_database.find<std::int64_t>("PRAGMA data_version").value_or(0);
    }

    TargetId saveTarget(const TargetRequest& request, const Target& target) override
    {
        const std::scoped_lock lock(m_mutex);
        Transaction transaction(m_database);
        const auto id = m_database.find<TargetId>(
            "INSERT INTO targets (name, request, target) VALUES (?1, ?2, ?3) "
            "ON CONFLICT (name) DO UPDATE SET request = ?2, target = ?3 RETURNING id",
            target.name, toPortableJson(targetRequestToJson(request), m_folder),
            toPortableJson(targetToJson(target), m_folder));
        transaction.commit();
        return id.value();
    }

    std::vector<StoredTarget> targets() override
    {
        const std::scoped_lock lock(m_mutex);
        std::vector<StoredTarget> found;
        Statement rows = m_database.query("SELECT id, request, target FROM targets ORDER BY id");
        while (rows.nextRow()) {
            TargetId id = 0;
            std::string request;
            std::string target;
            rows.read(id, request, target);
            found.push_back(
                {id, parseTargetRequest(fromPortableJson(request, m_folder), m_database.file()),
                 parseTarget(fromPortableJson(target, m_folder), m_database.file())});
        }
        return found;
    }

    void saveApi(TargetId target, const Api& api) override
    {
        const std::string stored = toPortableJson(apiToJson(api), m_folder);
        const std::scoped_lock lock(m_mutex);
        m_database.run("UPDATE targets SET api = ? WHERE id = ?", stored, target);
    }

    std::optional<Api> api(TargetId target) override
    {
        std::unique_lock lock(m_mutex);
        const auto stored =
            m_database.find<std::string>("SELECT api FROM targets WHERE id = ?", target);
        lock.unlock();
        if (!stored)
            return std::nullopt;
        return parseApi(fromPortableJson(*stored, m_folder), m_database.file());
    }

    std::vector<StoredPlan> addPlans(TargetId target, std::span<const GatedPlan> plans) override
    {
        const std::scoped_lock lock(m_mutex);
        return m_plans.add(target, plans);
    }

    StoredPlan updatePlan(PlanId id, const GatedPlan& plan) override
    {
        const std::scoped_lock lock(m_mutex);
        return m_plans.update(id, plan);
    }

    void removePlan(PlanId id) override
    {
        const std::scoped_lock lock(m_mutex);
        m_plans.remove(id);
    }

    std::optional<StoredPlan> plan(PlanId id) override
    {
        const std::scoped_lock lock(m_mutex);
        return m_plans.load(id);
    }

    std::vector<Standing> standings(TargetId target) override
    {
        const std::scoped_lock lock(m_mutex);
        return readStandings(m_database, target);
    }

    std::optional<Standing> standing(PlanId id) override
    {
        const std::scoped_lock lock(m_mutex);
        return readStanding(m_database, id);
    }

    Path saveCertificate(PlanId id, const Certificate& certificate) override
    {
        const std::scoped_lock lock(m_mutex);
        return m_plans.saveCertificate(id, certificate);
    }

    std::optional<StoredCertificate> certificate(PlanId id) override
    {
        const std::scoped_lock lock(m_mutex);
        return m_plans.certificate(id);
    }

    void setShipped(PlanId id, bool shipped) override
    {
        const std::scoped_lock lock(m_mutex);
        m_plans.setShipped(id, shipped);
    }

    Path keepFile(std::string_view bytes) override
    {
        Path relative = Path("files") / sha256(bytes);
        writeFile(m_folder / relative, bytes);
        return relative;
    }

private:
    Path m_folder;
    std::mutex m_mutex; // over the database and the plans
    Database m_database;
    PlanStore m_plans;
};

} // namespace

std::shared_ptr<Project> openSqliteProject(const Path& folder, OpenMode mode)
{
    const Path home = absolutePath(folder);
    std::error_code problem;
    const auto status = std::filesystem::status(home, problem);
    if (std::filesystem::exists(status) && !std::filesystem::is_directory(status))
        throw Error(ErrorKind::BadInput, text::projectNotAFolder(home));
    if (mode == OpenMode::CreateIfMissing)
        makeFolder(home);
    else if (!std::filesystem::exists(home / projectFileName, problem) && !problem)
        throw Error(ErrorKind::BadInput, text::projectMissing(home, projectFileName));
    return std::make_shared<SqliteProject>(home);
}

} // namespace assay

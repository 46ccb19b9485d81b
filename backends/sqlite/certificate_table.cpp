#include "backends/sqlite/certificate_table.h"

#include "backends/sqlite/portable_json.h"
#include "engine/project/file_name.h"
#include "model/file/digest.h"
#include "model/format/certificate_file.h"
#include "model/format/plan_file.h"

namespace assay::sqlite {

Path CertificateTable::add(const PlanRow& row, const Plan& plan, const Certificate& certificate)
{
    const std::string json = certificateToJson(certificate);
    const std::string digest = sha256(json);
    std::optional<std::string> planContent;
    if (certificate.planSha256 == planDigest(plan))
        planContent = row.content;

    writeFile(fileFor(digest), json);
    m_database.run("INSERT INTO certificates (plan, plan_sha256, plan_content, file_sha256, "
                   "certificate) VALUES (?, ?, ?, ?, ?)",
                   row.id, certificate.planSha256, planContent, digest,
                   toPortableJson(json, m_project));
    return fileFor(digest);
}

std::optional<StoredCertificate> CertificateTable::ownOf(const PlanRow& row, const Plan& plan)
{
    if (!m_database.find<int>("SELECT 1 FROM certificates WHERE plan = ?", row.id))
        return std::nullopt; // and a new plan is spared the digest
    const std::string planSha256 = planDigest(plan);
    Statement statement = m_database.query(
        "SELECT plan_content IS ? OR plan_sha256 = ? AS fresh, file_sha256, certificate "
        "FROM certificates WHERE plan = ? ORDER BY fresh DESC, id DESC LIMIT 1",
        row.content, planSha256, row.id);
    if (!statement.nextRow())
        return std::nullopt;

    bool isFresh = false;
    std::string digest;
    std::string portable;
    statement.read(isFresh, digest, portable);
    Certificate certificate =
        parseCertificate(fromPortableJson(portable, m_project), m_database.file());
    if (isFresh)
        certificate.planSha256 = planSha256;
    if (isFresh && certificate.recipe)
        certificate.recipe->planText = planToJson(plan);
    return StoredCertificate{std::move(certificate), fileFor(digest)};
}

Path CertificateTable::fileFor(const std::string& digest) const
{
    return m_project / "certificates" / (safeFileName(digest) + ".cert.json");
}

} // namespace assay::sqlite

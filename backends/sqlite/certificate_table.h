// A project's certificates. Each is a row, and a file that is named by its digest and never
// changed.
#pragma once

#include "backends/sqlite/plan_table.h"

namespace assay::sqlite {

class CertificateTable {
public:
    CertificateTable(Database& database, Path project)
        : m_database(database), m_project(std::move(project))
    {
    }

    // `plan` is the row's. The caller holds a Transaction.
    Path add(const PlanRow& row, const Plan& plan, const Certificate& certificate);

    // The latest for the plan's present content, and failing that the latest of all. Its paths and
    // its plan's digest are as they would be had it been issued where the project is now.
    std::optional<StoredCertificate> ownOf(const PlanRow& row, const Plan& plan);

private:
    Path fileFor(const std::string& digest) const;

    Database& m_database;
    Path m_project;
};

} // namespace assay::sqlite

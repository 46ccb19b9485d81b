// The functions of an API model as a table.
#pragma once

#include "model/api/api.h"
#include "model/target/target.h"
#include "ui/theme/looks.h"

#include <QAbstractTableModel>

#include <memory>

namespace assay::ui {

// Whether a proposed plan can call it.
Look callabilityOf(const ApiFunction& function);
QString nameText(const Function& function); // with what tells its overloads apart
QString roleText(const Lenient<Role>& role);

// In the words of the function's language.
QString claimText(const Claim& claim, const Function& function);
QString basisText(const Fact& fact, const Function& function); // how it is known

class FunctionTable : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Name, RoleName, Callable, Contracts, Reach, ColumnCount };
    static constexpr int sortRole = Qt::UserRole;

    using QAbstractTableModel::QAbstractTableModel;

    // Of a Java API, it leaves out what is there only to make arguments and to use results.
    void setApi(std::shared_ptr<const Api> api, const Target& target);
    const std::vector<const ApiFunction*>& functions() const { return m_rows; }
    const ApiFunction* functionAt(const QModelIndex& index) const; // null for an invalid index
    QModelIndex indexOf(std::string_view key) const;

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::shared_ptr<const Api> m_api;
    std::vector<const ApiFunction*> m_rows;
    bool m_isJava = false;
};

} // namespace assay::ui

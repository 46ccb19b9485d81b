// The table of a target's functions, with its filter, beside the page of the chosen one.
#pragma once

#include "model/api/api.h"
#include "model/target/target.h"

#include <QSplitter>

#include <memory>

class QSortFilterProxyModel;
class QTableView;

namespace assay::ui {

class ClassTree;
class FilterField;
class FunctionTable;
class Sheet;

class FunctionBrowser : public QSplitter {
    Q_OBJECT

public:
    FunctionBrowser();

    // Keeps the chosen function, if it is still there.
    void setApi(std::shared_ptr<const Api> api, const Target& target);
    void reveal(const std::string& key);

private:
    void narrow();
    void chooseOrFirst(const std::string& key);
    const ApiFunction* chosen() const;
    void showChosen();

    FunctionTable* m_model;
    ClassTree* m_classes;
    QSortFilterProxyModel* m_shown;
    FilterField* m_filter;
    QTableView* m_table;
    Sheet* m_page;
};

} // namespace assay::ui

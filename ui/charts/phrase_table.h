// A table of a report, as tall as its rows up to a limit.
#pragma once

#include "model/report/document.h"

#include <QTableView>

namespace assay::ui {

class PhraseModel;

class PhraseTable : public QTableView {
    Q_OBJECT

public:
    PhraseTable();

    void setTable(doc::Table table); // the same rows keep their selection and scroll position
    const doc::Table& table() const;

protected:
    void updateGeometries() override;

private:
    PhraseModel* m_model;
};

} // namespace assay::ui

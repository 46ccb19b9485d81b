package assay.api;

/** How a fact is known, as FactSource has it in model/api/contract.h. */
enum Basis { GUESSED, DOCUMENTED, INFERRED, DECLARED }

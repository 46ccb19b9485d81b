// The inspector's page for each part of a plan.
#pragma once

#include "ui/plans/inspector/form.h"

namespace assay::ui {

void describePlan(Form& form);
void describeStep(Form& form, const Lens<Step>& step);
void describeCall(Form& form, const std::string& step, const Lens<Call>& call);
void describeSlice(Form& form, const Lens<Slice>& slice);
void describeResource(Form& form, const Lens<Resource>& resource);
void describeScratch(Form& form, const Lens<Scratch>& scratch);
void describeStub(Form& form, const Lens<Stub>& stub);
void describeRawBlock(Form& form, const Lens<RawBlock>& block);
void describeFunction(Form& form, const std::string& key);

// The parts that several pages share.
void describeContract(Form& form, const std::string& key);
void describeFacts(Form& form, const Place& owner, const Lens<Function>& function);
void describeField(Form& form, const Lens<value::Field>& field);

// `at` is the step that reads the value, with the parameter if it is an argument.
void describeValue(Form& form, const QString& label, const Lens<Value>& value, const Place& at);

// The enumerators of the type if it has any, or else all of the API's constants.
Words constantsFor(const Api& api, const Type* type);

// The slices that are no numbers, but for `except`.
Words byteSlicesOf(const Plan& plan, const std::string& except = {});

} // namespace assay::ui

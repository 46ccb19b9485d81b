namespace assay {
}

// The top of the Changes panel while an operation has stopped.
export async function refresh() {}

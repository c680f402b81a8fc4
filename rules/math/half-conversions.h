namespace hipport {

HIPPORT_DEVICE short half2short_rn(__half x) { return detail::nearest<short>(__half2float(x)); }
HIPPORT_DEVICE unsigned short half2ushort_rn(__half x) { return detail::nearest<unsigned short>(__half2float(x)); }
HIPPORT_DEVICE int half2int_rn(__half x) { return detail::nearest<int>(__half2float(x)); }
HIPPORT_DEVICE unsigned half2uint_rn(__half x) { return detail::nearest<unsigned>(__half2float(x)); }
HIPPORT_DEVICE long long half2ll_rn(__half x) { return detail::nearest<long long>(__half2float(x)); }
HIPPORT_DEVICE unsigned long long half2ull_rn(__half x) {
  return detail::nearest<unsigned long long>(__half2float(x));
}

}  // namespace hipport

// Bouncy Castle's side of an exchange of encrypted keys: it decrypts ours.pem to plain.der, and encrypts
// that key again as scrypt.der and as pbkdf2.der.

import java.io.FileReader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.bouncycastle.asn1.nist.NISTObjectIdentifiers;
import org.bouncycastle.crypto.util.PBKDF2Config;
import org.bouncycastle.crypto.util.PBKDFConfig;
import org.bouncycastle.crypto.util.ScryptConfig;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfoBuilder;
import org.bouncycastle.pkcs.jcajce.JcePKCSPBEInputDecryptorProviderBuilder;
import org.bouncycastle.pkcs.jcajce.JcePKCSPBEOutputEncryptorBuilder;

public class Encrypted {
    public static void main(String[] args) throws Exception {
        var provider = new BouncyCastleProvider();
        char[] passphrase = args[0].toCharArray();
        var ours = (PKCS8EncryptedPrivateKeyInfo) new PEMParser(new FileReader("ours.pem")).readObject();
        var key = ours.decryptPrivateKeyInfo(
            new JcePKCSPBEInputDecryptorProviderBuilder().setProvider(provider).build(passphrase));
        Files.write(Path.of("plain.der"), key.getEncoded());

        for (String name : new String[] {"scrypt", "pbkdf2"}) {
            PBKDFConfig config = name.equals("scrypt")
                ? new ScryptConfig.Builder(16384, 8, 1).build() : new PBKDF2Config.Builder().build();
            var encryptor = new JcePKCSPBEOutputEncryptorBuilder(config, NISTObjectIdentifiers.id_aes256_CBC)
                .setProvider(provider).build(passphrase);
            Files.write(Path.of(name + ".der"), new PKCS8EncryptedPrivateKeyInfoBuilder(key).build(encryptor).getEncoded());
        }
    }
}
